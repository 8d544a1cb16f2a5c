from noripan.cli import main

main()

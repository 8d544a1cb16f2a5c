"""Run every benchmark, or those named: python -m benchmarks [NAME ...]"""

import subprocess
import sys

ALL = [
    "yacht_solver",
    "blackjack_solver",
    "yacht_simulator",
    "yacht_chances",
    "yacht_champion",
    "yacht_coach",
    "blackjack_coach",
    "blackjack_simulator",
    "table_rules",
    "counting",
    "environments",
    "engine",
    "play",
    "calls",
    "commands",
    "store",
    "kills",
    "server",
]

failed = []
for name in sys.argv[1:] or ALL:
    print(f"\n== {name}", flush=True)
    # A process each, so that none inherits another's caches or memory.
    if subprocess.run([sys.executable, "-u", "-m", f"benchmarks.{name}"]).returncode:
        failed.append(name)
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)

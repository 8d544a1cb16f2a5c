"""What the solvers and simulators share. Plain play imports none of it."""

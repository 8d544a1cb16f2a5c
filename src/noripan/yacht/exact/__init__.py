"""The solvers: exact values for any card."""

"""Playing for a target or for the win: chances in place of points.

`advice`, `champion` and `target` answer the questions. An evaluator gives a chance to each way of
ending a turn, from exact `tables` or from `estimates`, and a plan works out the `turn` from those.
"""

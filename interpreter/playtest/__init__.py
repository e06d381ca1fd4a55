"""Bots play many games, and a report says what happened.

A `Plan` says how each numbered game is played. `running` cuts the numbers into `batches` for `workers` or a
`cluster`, and adds up their tallies. `summary` and `comparison` turn tallies into reports, which are JSON data.
"""

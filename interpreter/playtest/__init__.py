"""Bots play many games, and a report says what happened. Nothing here is a stable interface.

A `study` is the runs that a question needs, and a `plan` says how each numbered game of one run is played.
`running` cuts the numbers into `batches` for `workers` or a `cluster`, and adds up their tallies. A `report`
holds each run's `summary` and `findings`, and each `comparison` and its `changes`.
"""

"""Turns checked rules into the IR. `pipeline` lists the passes."""

"""Checked rules: what the checker produces and the interpreter consumes."""

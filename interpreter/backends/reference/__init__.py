"""Runs the IR in plain Python. It defines what the rules mean, and watched games run on it."""

"""`Game` and `State`, which put a back end and the seats' knowledge together for programs."""

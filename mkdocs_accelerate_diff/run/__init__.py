"""Running examples. Only `record` and `check --run` get here; a build never does."""

"""Running examples. Only `check --run` gets here; a build never does."""

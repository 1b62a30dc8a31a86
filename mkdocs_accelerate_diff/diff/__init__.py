"""Computing, applying and marking changes."""

"""Computing and marking changes, and patches. Nothing here is guessed."""

"""`name` and `undefined`: names that nothing defines. A false alarm costs more than a miss."""

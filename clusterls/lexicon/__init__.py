"""Words, their forms and their near misses. Nothing here knows of a project or its classes."""

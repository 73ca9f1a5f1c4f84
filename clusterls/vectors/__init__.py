"""Reading and writing vector and label files, and embedding names."""

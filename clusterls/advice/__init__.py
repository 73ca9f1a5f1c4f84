"""What a project's names add up to: conventions, families, splits, and names for a new class. No I/O."""

- id: clusterls
  name: clusterls
  description: Report class names that do not fit the way the repository names its classes.
  entry: clusterls check
  language: python
  require_serial: true
  files: \.(pyi?|java|[mc]?ts|tsx|[mc]?js|jsx|cs|kts?|scala|go|rs|cpp|cc|cxx|hpp|hh|hxx|h|php|rb|rake|swift)$

import sys

from clusterls.cli import main

sys.exit(main())

"""`clusterls server`"""

import argparse


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--stdio", action="store_true", help="the only transport; accepted because clients pass it"
    )
    parser.add_argument("--clientProcessId", help=argparse.SUPPRESS)


def run(args: argparse.Namespace) -> int:
    from clusterls.server.app import serve

    serve()

"""``nllm-ros model list | pull | verify``."""

import argparse
import sys
from importlib.util import find_spec

from nllm_ros.domain.errors import UserError
from nllm_ros.inference import checksums, store
from nllm_ros.inference.catalogue import BY_NAME, CATALOGUE
from nllm_ros.inference.worker import HOW_TO_INSTALL


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    actions.add_parser("list", help="show the catalogue, and what is installed").set_defaults(action=_list)
    pull = actions.add_parser("pull", help="download a model, or resume a download")
    pull.add_argument(
        "source",
        nargs="?",
        default=CATALOGUE[0].name,
        help="a name in the catalogue, or OWNER/REPOSITORY/FILE.gguf on the hub (default: %(default)s)",
    )
    pull.set_defaults(action=_pull)
    verify = actions.add_parser("verify", help="check a model against its checksum, with no network")
    verify.add_argument("model", nargs="?", help="a name, a GGUF file or a folder (default: all that are installed)")
    verify.set_defaults(action=_verify)
    for action in (pull, verify):
        action.add_argument("--sha256", type=_digest, metavar="HEX", help="accept only the file with this checksum")


def run(arguments: argparse.Namespace) -> int:
    return int(arguments.action(arguments))


def _digest(given: str) -> str:
    if not checksums.SHA256.fullmatch(digest := given.strip().lower()):
        raise argparse.ArgumentTypeError("expected 64 hexadecimal digits")
    return digest


def _list(_arguments: argparse.Namespace) -> int:
    print(f"{'NAME':18}{'DOWNLOAD':>8}{'MEMORY':>9}  {'LICENCE':28}NOTE")
    for entry in CATALOGUE:
        print(f"{entry.name:18}{entry.download_gb:5} GB{entry.memory_gb:6} GB  {entry.licence:28}{entry.note}")
    installed = store.installed()
    print("\nInstalled:" if installed else "\nNone is installed. `nllm-ros model pull` fetches the default.")
    for path in installed:
        usual = ", used unless --model names another" if path == installed[0] else ""
        print(f"  {path} ({path.stat().st_size / 1e9:.1f} GB{usual})")
    return 0


def _pull(arguments: argparse.Namespace) -> int:
    from nllm_ros.inference import pull  # `list` and `verify` load nothing that knows the network

    offer = pull.find(arguments.source)
    if arguments.sha256 not in (None, offer.sha256):
        raise UserError(f"the hub's {offer.file} has the SHA-256 {offer.sha256}, not the one given")
    if entry := BY_NAME.get(arguments.source):
        print(f"Licence: {entry.licence}; see {pull.USUAL_ENDPOINT}/{entry.repository}", file=sys.stderr)
    path = pull.download(offer)
    if find_spec("llama_cpp") is None:
        print(f"Running it needs llama-cpp-python: {HOW_TO_INSTALL}.", file=sys.stderr)
    print(path)
    return 0


def _verify(arguments: argparse.Namespace) -> int:
    paths = [store.locate(arguments.model)] if arguments.model else store.installed()
    if not paths:
        raise UserError("no model is installed: run `nllm-ros model pull`, or name a file")
    status = 0
    for path in paths:
        digest, expected = checksums.sha256(path), arguments.sha256 or checksums.recorded(path)
        if digest == expected:
            print(f"{path}: OK")
        else:
            fault = f"DAMAGED: expected {expected}" if expected else "UNVERIFIED: no checksum beside it; give --sha256"
            print(f"{path}: {fault} (its SHA-256 is {digest})")
            status = 1
    return status

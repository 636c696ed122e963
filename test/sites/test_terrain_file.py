import io
import json
import zipfile

import numpy as np
import pytest
from support.elevation import zipped

from nllm_ros.config.load import load_config
from nllm_ros.domain.errors import UserError

ABOUT = {"v": 1, "origin": {"lat": 35.5, "lon": 134.2}, "south_m": -5.0, "west_m": -5.0, "cell_m": 5.0}
ABOUT |= {"allowance_m": 1.0, "source_cell_m": 5.0, "credit": ""}
LEVEL = np.zeros((3, 3), np.float32)


def archive(elevations=LEVEL, more=None, **about):
    np.savez(data := io.BytesIO(), about=json.dumps(ABOUT | about), elevations=elevations, **more or {})
    return data.getvalue()


def claiming(shape):
    np.lib.format.write_array_header_1_0(head := io.BytesIO(), {"descr": "<f4", "fortran_order": False, "shape": shape})
    return zipped(
        {"about.npy": zipfile.ZipFile(io.BytesIO(archive())).read("about.npy"), "elevations.npy": head.getvalue()}
    )


def load(bench, content, more=""):
    bench.write("t.npz", content)
    site = f"version: 1\nsite: {{home: {{lat: 35.5, lon: 134.2}}, terrain: {{file: t.npz{more}}}}}\n"
    return load_config(bench.write("site.yaml", site))


WRONG = [
    (b"<Dataset/>", "not a terrain file"),
    (archive()[:-30], "truncated"),
    (zipped({"other.txt": "a"}), "not a terrain file"),
    (claiming((3, 3)), "truncated"),
    (claiming((100_000, 100_000)), "when unpacked"),
    (archive(v=2, novelty=1), "format 2"),
    (archive(allowance_m=-1.0), "allowance_m"),
    (archive(cell_m=0.0), "cell_m"),
    (archive(LEVEL[0]), "not a grid"),
    (archive(LEVEL.astype(object)), "not a terrain file"),
    (archive(LEVEL - np.inf), "no ground has"),
    (archive(more={"lifts": LEVEL[1:]}), "its lifts"),
    (archive(more={"lifts": LEVEL + np.nan}), "lifts are not a number"),
]


@pytest.mark.parametrize(("content", "cause"), WRONG, ids=[cause for _, cause in WRONG])
def test_a_wrong_file_is_refused_by_its_name_and_cause(bench, content, cause):
    with pytest.raises(UserError, match=f"t.npz: .*{cause}"):
        load(bench, content)


def test_whatever_byte_is_damaged_the_file_is_refused_or_reads_the_same(bench):
    whole = archive()
    for at in range(0, len(whole), 7):
        try:
            ground = load(bench, whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :]).site.terrain.ground
        except UserError:
            continue
        assert (ground.allowance_m, ground.cell_m, ground.elevations.tolist()) == (1, 5, LEVEL.tolist())


def test_other_heights_give_another_digest_and_do_not_pass_for_those_that_were_imported(bench):
    config = load(bench, archive())
    assert load(bench, archive(LEVEL + 1)).digest != config.digest
    pinned = f", sha256: '{config.site.terrain.sha256}'"
    assert load(bench, archive(), pinned).digest == config.digest
    with pytest.raises(UserError, match="altered or replaced"):
        load(bench, archive(LEVEL + 1), pinned)

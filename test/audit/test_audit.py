import json
import shutil

import pytest
from support.judging import NOON

from nllm_ros.audit.log import AuditLog, read_records, verify
from nllm_ros.cli.main import main


def write(state_dir, count, **options):
    log = AuditLog(state_dir, "bridge", **options)
    for number in range(count):
        log.append("note", {"text": f"記録\n{number}", "hash": "x"}, NOON, number)
    log.close()
    return sorted(log.folder.glob("*.jsonl"))


def rewrite(path, change):
    path.write_bytes(b"".join(change(path.read_bytes().splitlines(keepends=True))))


def test_the_chain_runs_on_across_restarts_and_rotation(tmp_path, capsys):
    write(tmp_path, 3, rotate_bytes=500)
    files = write(tmp_path, 4, rotate_bytes=500)
    assert len(files) > 2
    assert [record.seq for record in read_records(tmp_path, "bridge")] == list(range(1, 8))
    assert main(["audit", "verify", str(tmp_path)]) == 0
    assert "7 records" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda lines: [line.replace(b"n2", b"n9") for line in lines], "record 3 has been edited"),
        (lambda lines: [*lines[:-1], lines[-1].replace(b"n4", b"n9")], "record 5 has been edited"),
        (lambda lines: lines[:2] + lines[3:], "removed or reordered"),
        (lambda lines: lines[1:], "removed or reordered"),
        (lambda lines: [lines[0], lines[2], lines[1], *lines[3:]], "removed or reordered"),
        (lambda lines: [*lines, lines[-1]], "removed or reordered"),
        (lambda lines: lines[:-1], "ends at record 4, but 5 were written"),
        (lambda lines: [lines[0], b"{}\n", *lines[1:]], "not a record"),
        (lambda lines: [lines[0], b"\0\0\n", *lines[1:]], "not a whole record"),
    ],
)
def test_tampering_is_found_and_stays_in_view_after_a_restart(tmp_path, change, fault):
    (path,) = write(tmp_path, 5)
    rewrite(path, change)
    assert fault in verify(tmp_path, "bridge")[0]
    write(tmp_path, 1)
    assert main(["audit", "verify", str(tmp_path)]) == 1


def test_a_record_from_another_chain_is_found(tmp_path):
    (ours,), other = write(tmp_path / "ours", 3), AuditLog(tmp_path / "other", "bridge")
    for _ in range(2):
        other.append("forged", {}, NOON, 0)
    other.close()
    forged = next(other.folder.glob("*.jsonl")).read_bytes().splitlines(keepends=True)[1]
    rewrite(ours, lambda lines: [lines[0], forged, lines[2]])
    assert "chain breaks" in verify(tmp_path / "ours", "bridge")[0]


def test_a_removed_file_is_found(tmp_path):
    write(tmp_path, 6, rotate_bytes=500)[1].unlink()
    assert verify(tmp_path, "bridge")


@pytest.mark.parametrize(
    "tear", [lambda line: line[:90], lambda line: line[:90] + b"\0" * 40 + b"\n", lambda line: line[:-1]]
)
def test_a_power_cut_in_mid_write_leaves_a_whole_log_and_loses_no_byte(tmp_path, tear):
    (path,) = write(tmp_path, 3)
    rewrite(path, lambda lines: [*lines[:-1], tear(lines[-1])])
    assert verify(tmp_path, "bridge") == []
    write(tmp_path, 1)
    records = [json.loads(line) for line in path.read_bytes().splitlines()]
    assert [record["kind"] for record in records] == ["note", "note", "recovered", "note"]
    assert records[2]["data"]["torn"].startswith('{"v":1,"seq":3')
    assert verify(tmp_path, "bridge") == []


def test_a_copy_saved_on_windows_still_verifies(tmp_path):
    (path,) = write(tmp_path, 3)
    rewrite(path, lambda lines: [b"\xef\xbb\xbf", *(line.replace(b"}\n", b"}\r\n") for line in lines), b"\r\n"])
    assert verify(tmp_path, "bridge") == []


def test_a_deleted_log_is_a_failure_and_then_a_new_beginning(tmp_path):
    log = AuditLog(tmp_path, "bridge")
    log.append("note", {}, NOON, 0)
    shutil.rmtree(log.folder)
    with pytest.raises(FileNotFoundError):
        log.append("note", {}, NOON, 1)
    log.append("note", {}, NOON, 2)
    log.close()
    assert [record.monotonic for record in read_records(tmp_path, "bridge")] == [2]


def test_two_writers_cannot_share_a_chain(tmp_path):
    first = AuditLog(tmp_path, "bridge")
    first.append("note", {}, NOON, 0)
    with pytest.raises(OSError, match="another bridge"):
        write(tmp_path, 1)
    first.close()


def test_a_folder_with_no_log_does_not_verify(tmp_path, capsys):
    assert main(["audit", "verify", str(tmp_path)]) == 2
    assert "no audit log" in capsys.readouterr().err

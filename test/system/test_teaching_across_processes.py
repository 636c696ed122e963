"""What is taught outlives both nodes, and the log replays it."""

from support.stack import Stack

from nllm_ros.cli.main import main


def test_a_place_a_round_and_a_zone_outlive_a_restart(tmp_path):
    with Stack(tmp_path, {"budget": {"hours": "any", "cooldown_s": 0}}) as stack:
        stack.fly("離陸して")
        stack.fly("東へ8m進んで、撮影して")
        stack.fly("ここを変圧器として登録して")
        stack.fly("今のを朝の点検として保存して")
        stack.fly("西へ25m進んで")
        stack.fly("ここから半径3mを飛行禁止にして")
        assert main(["taught", "forget", str(stack.state_dir), "登録区域1"]) == 2
        epoch = stack.vehicle.epoch
        for node in ("bridge", "commander"):
            stack.kill(node)
            stack.start(node)
        stack.until(lambda: (v := stack.vehicle).epoch != epoch and v.start and v.home and v.battery_pct and v.gps)
        assert stack.run("resume").returncode == 0
        stack.until(lambda: stack.client.commander_is_listening() and stack.say("5m上昇して").code == "no_fly_zone")
        # The commander may not have heard of the resume yet.
        stack.until(lambda: stack.say("変圧器へ行って").verdict == "approved")
        stack.until(lambda: (v := stack.vehicle).pose and not v.moving and abs(v.pose.east_m - 8) < 1.5)
        stack.until(lambda: "写真1枚" in stack.say("朝の点検").reply)
    assert main(["replay", str(stack.state_dir)]) == 0

# NOT YET RUN. It follows docs/install.md in the official ROS 2 containers.
name: ROS 2

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  colcon:
    strategy:
      fail-fast: false
      matrix:
        distro: [humble, jazzy]
    runs-on: ubuntu-latest
    container: ros:${{ matrix.distro }}-ros-base
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          path: src/nllm_ros

      - name: Install the dependencies
        run: |
          apt-get update
          apt-get install -y python3-venv
          rosdep update --rosdistro "$ROS_DISTRO"
          rosdep install -y --from-paths src --skip-keys "python3-pymavlink-pip python3-rosbags-pip"
          python3 -m venv --system-site-packages venv
          touch venv/COLCON_IGNORE
          venv/bin/pip install ./src/nllm_ros "numpy<2" "pytest>=7,<8.1"

      - name: Build
        run: |
          source "/opt/ros/$ROS_DISTRO/setup.bash"
          venv/bin/python -m colcon build

      - name: Run the launch tests
        run: |
          source install/setup.bash
          venv/bin/python -m pytest src/nllm_ros/test/launching/test_launch_files.py src/nllm_ros/test/launching/test_policy.py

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
    container:
      image: ros:${{ matrix.distro }}-ros-base
      options: --privileged # for network namespaces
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
          apt-get install -y python3-venv iproute2 "ros-$ROS_DISTRO-rmw-cyclonedds-cpp"
          rosdep update --rosdistro "$ROS_DISTRO"
          rosdep install -y --from-paths src --skip-keys "python3-pymavlink-pip python3-rosbags-pip"
          python3 -m venv --system-site-packages venv
          touch venv/COLCON_IGNORE
          venv/bin/pip install --upgrade pip
          venv/bin/pip install -c src/nllm_ros/constraints.txt ./src/nllm_ros "pytest>=7,<8.1"
          venv/bin/nllm-ros --version

      - name: Build
        run: |
          source "/opt/ros/$ROS_DISTRO/setup.bash"
          venv/bin/python -m colcon build

      - name: Run the launch tests
        run: |
          source install/setup.bash
          venv/bin/python -m pytest src/nllm_ros/test/launching/test_launch_files.py src/nllm_ros/test/launching/test_policy.py

      - name: Stop the vehicle with a stock publisher, on each middleware
        run: |
          source install/setup.bash
          for rmw in rmw_fastrtps_cpp rmw_cyclonedds_cpp; do
            RMW_IMPLEMENTATION=$rmw venv/bin/python -m pytest src/nllm_ros/test/hazards/test_h14_loopback.py
          done

import sys

from nllm_ros.cli.main import main

sys.exit(main())

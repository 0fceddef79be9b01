"""A Ray cluster on the loopback, whose head does no work.

It prints its address, and obeys each line of its input: `add` starts a node with one core, and
`kill` kills all such nodes without warning.
"""

import contextlib
import sys

import psutil
from shisan._ray import private_node

# isort: split
from ray.cluster_utils import Cluster

# By default, Ray takes 15 s to miss a node.
SOON = {"health_check_period_ms": 500}

with private_node() as options:
    options |= {"include_log_monitor": False, "include_dashboard": False, "no_monitor": True}
    cluster = Cluster()
    cluster.add_node(num_cpus=0, _system_config=SOON, **options)
    print(cluster.address, flush=True)
    for line in sys.stdin:
        if line == "add\n":
            cluster.add_node(num_cpus=1, **options)
        else:
            for node in list(cluster.worker_nodes):
                raylet = psutil.Process(node.all_processes["raylet"][0].process.pid)
                for process in [raylet, *raylet.children(recursive=True)]:
                    with contextlib.suppress(psutil.NoSuchProcess):
                        process.kill()
                cluster.remove_node(node, allow_graceful=False)
        print("done", flush=True)
    cluster.shutdown()

"""Whether the memory of the soak's long-lived processes is level."""

import collections
import pathlib
import re
import statistics

# The allocator's own ups and downs.
SLACK_MB = 3
SLACK_SHARE = 0.1


def megabytes_of(pid):
    """Without the program's file, which the system pages in and out as it likes."""
    status = pathlib.Path(f"/proc/{pid}/status").read_text()
    return sum(map(int, re.findall(r"(?:RssAnon|VmSwap):\s*(\d+)", status))) / 1024


class MemoryWatch:
    def __init__(self, installation):
        self.programs = installation.programs
        self.samples = collections.defaultdict(list)
        self.count = 0

    def sample(self):
        self.count += 1
        for name, program in self.programs.items():
            self.samples[name, program.process.pid].append(megabytes_of(program.process.pid))

    def latest(self):
        return ", ".join(f"{name} {self.samples[name, program.process.pid][-1]:.1f} MB"
                         for name, program in self.programs.items())

    def judge(self):
        """Each process that lived for half the run. The first third of its life is warming up."""
        for (name, _), samples in self.samples.items():
            third = len(samples) // 3
            if 2 * len(samples) < self.count or not third:
                continue
            before, after = map(statistics.median, (samples[third:-third], samples[-third:]))
            yield f"{name}: {before:.1f} MB in the middle third of its life, then {after:.1f}"
            assert after <= before + max(SLACK_MB, SLACK_SHARE * before), f"{name} keeps growing"

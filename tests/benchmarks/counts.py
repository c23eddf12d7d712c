"""How often the product is right, on generated inputs whose truth is known."""

import contextlib
import os
import tempfile
from concurrent.futures import ProcessPoolExecutor

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Each core has a process of its own.

from ..capture import animations
from ..diagnosis import ports

ANIMATION_TARGETS = {"steady": 0.995, "stalling": 0.995, "no sleep": 0.95, "no times": 0.95}
PORT_TARGETS = {1: 0.95, 2: 0.8, 0: 0.98}
PORTS = 100


def row(name, results, target):
    share = sum(results) / len(results)
    verdict = f"{target:.1%}" if share >= target else f"**missed: {target:.1%}**"
    print(f"| {name} | {sum(results)} of {len(results)} | {share:.1%} | {verdict} |", flush=True)


def main():
    print("\n### Counts\n\n| input | right | share | target |\n|---|---|---|---|")
    for timing, target in ANIMATION_TARGETS.items():
        outcomes = animations.outcomes(timing, seeds=range(1, 6))
        row(f"Animations, {timing}", [one.right for one in outcomes], target)
        row("Right, or with a note or a refusal", [o.right or o.excused for o in outcomes], 1)

    judged = []
    with ProcessPoolExecutor() as pool:
        for count, target in PORT_TARGETS.items():
            cases = [ports.generated(seed, count) for seed in range(1000, 1000 + PORTS)]
            pairs = list(zip(cases, pool.map(ports.Case.verdict, cases), strict=True))
            row(f"Ports with {count} differences", [c.is_named_by(v) for c, v in pairs], target)
            judged += pairs
    row("Bugs with no options", [v.options is None for c, v in judged if c.has_a_bug], 1)
    scales = [c.has_scale(v.scale) for c, v in judged if v.scale and "shape" not in c.causes]
    row("Scales within 5%", scales, 0.95)
    row("Spins within 3%", [c.has_spin(v.spin) for c, v in judged if v.spin], 0.95)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        main()

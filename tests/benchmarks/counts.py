"""How often the product is right, on generated inputs whose truth is known."""

import contextlib
import tempfile

from ..capture import animations

ANIMATION_TARGETS = {"steady": 0.995, "stalling": 0.995, "no sleep": 0.95, "no times": 0.95}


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


with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
    main()

"""The scenes. A torus's defaults are those of donut.c, so each row says how it differs."""

from .balls import Balls
from .camera import Camera
from .donut import Program
from .dots import Dots
from .iced import Iced
from .light import Light
from .scene import Scene
from .shading import Shaded
from .spin import Spin
from .torus import Torus

SCENES: dict[str, Scene] = {
    "classic": Shaded(program=Program()),
    "wide": Shaded(
        torus=Torus(ring=3, tube=1.8, flat=True),
        camera=Camera(size=(85, 22), distance=10),
        spin=Spin((0.03, 0.03)),
        # Its program has y up, so on our y axis it walks round the tube backwards.
        program=Program(tube_step=-0.02, full_turn=6.2831, centre=(42, 12), scale=(44, 22)),
    ),
    "orbit": Shaded(
        torus=Torus(flat=True), light=Light((0, -1, -1), orbits=2), program=Program(first_row=0)
    ),
    "dots": Dots(
        torus=Torus(flat=True),
        camera=Camera(size=(400, 400), distance=10),
        spin=Spin((0.07, 0.03)),
        scale=400,
    ),
    "balls": Balls(),
    "smooth": Shaded(),
    "iced": Iced(
        torus=Torus(tube=1.05),
        camera=Camera(distance=9),
        light=Light((-0.5, 0.7, -1)),
        spin=Spin((0.05, 0.05), first=(-0.66, -0.4)),
    ),
}

"""Write gallery/README.md and its pictures. Run this when a script's title or first figure changes.

The pictures come from the site, which is built first. With --keep, only changed scripts run again.
"""

import subprocess
import sys

import make_site
from _site import course
from PIL import Image

WIDTH = 480
PICTURES = course.GALLERY / "pictures"


def main():
    subprocess.run([sys.executable, make_site.__file__, *sys.argv[1:]], check=True)
    PICTURES.mkdir(exist_ok=True)
    for old in PICTURES.glob("*.png"):
        old.unlink()
    for script in course.scripts():
        images = make_site.SOURCE / "gallery" / course.folder(script) / "images"
        (first,) = images.glob(f"sphx_glr_{script.stem}_001.*")
        shrunk(first).save(PICTURES / f"{script.stem}.png", optimize=True)
    (course.GALLERY / "README.md").write_text(course.index(), encoding="utf-8")


def shrunk(path):
    """A figure, or the last frame of an animation, in a palette of colours."""
    with Image.open(path) as image:
        image.seek(getattr(image, "n_frames", 1) - 1)
        size = WIDTH, round(WIDTH * image.height / image.width)
        small = image.convert("RGB").resize(size, Image.Resampling.LANCZOS)
    return small.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3)


if __name__ == "__main__":
    main()

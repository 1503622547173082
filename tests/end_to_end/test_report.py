"""The report of a study, as a browser shows it."""

import html
import json
import os
import re
import shutil
import subprocess
import unittest

from launch import KARATE, ScratchTest, skip, summary

CHROMIUM = shutil.which(os.environ.get("SIXHOP_CHROMIUM", "chromium"))
NAME = "<img src=x onerror=console.error(1)></td>&amp;'"

# Runs after the page's own script, and writes what it finds over the page.
PROBE = """<script>addEventListener("load", () => {
  const all = selector => [...document.querySelectorAll(selector)];
  const coloured = image => {
    const canvas = new OffscreenCanvas(720, 450).getContext("2d");
    canvas.drawImage(image, 0, 0, 720, 450);
    const pixels = canvas.getImageData(0, 0, 720, 450).data;
    return pixels.filter((red, at) => at % 4 == 0 && pixels[at + 2] - red > 80).length;
  };
  document.body.textContent = JSON.stringify({
    plots: all("img").map(image => [image.alt, coloured(image)]),
    saved: all("a[download]").map(link => link.href.slice(0, 18)),
    broken: all("a[href^='#']").filter(link => !document.getElementById(link.hash.slice(1))).length,
    figures: all("a.figure").map(link => link.classList[1]),
    names: all(".name").map(name => name.textContent),
    fetched: performance.getEntriesByType("resource").length});
  console.log("probed");
});</script>"""


class Report(ScratchTest):
    def browse(self, page):
        alone = self.scratch / "alone.html"
        alone.write_text(page.read_text() + PROBE)
        done = subprocess.run(
            [CHROMIUM, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
             "--disable-background-networking", "--disable-component-update", "--disable-sync",
             *(["--no-sandbox"] if os.geteuid() == 0 else []), "--enable-logging=stderr",
             f"--user-data-dir={self.scratch / 'profile'}", "--dump-dom", alone.as_uri()],
            capture_output=True, text=True, timeout=120)
        console = re.findall(r"CONSOLE.*?\] \"(.*?)\"", done.stderr)
        self.assertEqual(console, ["probed"], done.stderr)
        return json.loads(html.unescape(re.search("<body>(.*)</body>", done.stdout, re.S)[1]))

    def test_every_plot_is_drawn_and_names_stay_text(self):
        labels = self.scratch / "labels.tsv"
        labels.write_text(f"id\tlabel\n34\t{NAME}\n1\t{NAME}\n")
        summary(3, "study", KARATE, "--nodes", labels, "--weight", "count", "--sources", 9,
                "-o", self.out)
        seen = self.browse(self.out / "report.html")
        self.assertEqual(sorted(name for name, _ in seen["plots"]),
                         sorted(f"Plot: {plot.stem}" for plot in self.out.glob("*/*.svg")))
        self.assertEqual(len(seen["plots"]), 14)
        for name, coloured_pixels in seen["plots"]:
            self.assertGreater(coloured_pixels, 10, name)
        self.assertEqual(seen["saved"], ["data:image/svg+xml"] * 14)
        self.assertEqual((seen["broken"], seen["fetched"]), (0, 0))
        self.assertEqual(set(seen["figures"]), {"exact", "estimate", "bound"})
        self.assertEqual(seen["names"].count(NAME), 3)


if __name__ == "__main__":
    if not CHROMIUM:
        skip("no chromium on PATH; set SIXHOP_CHROMIUM")
    unittest.main()

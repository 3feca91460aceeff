"""`moyun bench`. Its times are only checked for sense, never for speed."""
import json
import unittest

from support import CommandTest


class Bench(CommandTest):
    def test_json_describes_each_scene(self):
        scenes = json.loads(self.moyun("bench", "--size", "320x180", "--lattice", "96x54", "--json"))
        wet = {scene["scene"]: scene["wet_share"] for scene in scenes}
        self.assertTrue(0 == wet["basin"] == wet["dry"] < wet["solo"] < wet["crowd"] < wet["flood"] == 1, wet)
        for scene in scenes:
            self.assertEqual((scene["lattice_width"], scene["lattice_height"]), (96, 54))
            self.assertTrue(0 < scene["frame_ms"] <= scene["frame_p99_ms"])
            self.assertTrue(0 <= scene["step_ms"] <= scene["step_p99_ms"])

    def test_the_settings_that_it_suggests_are_valid(self):
        advice = self.moyun("bench", "Solo", "--size", "320x180").decode().splitlines()[-1].split()
        self.assertIn(b"picture_width = 320", self.moyun("config", *advice))

    def test_wrong_calls(self):
        self.refused(2, "there is no scene 'storm'", "bench", "storm")
        self.refused(2, "cells are square", "bench", "--size", "320x180", "--lattice", "100x100")


if __name__ == "__main__":
    unittest.main()

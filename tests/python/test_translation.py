"""What becomes of functions and options, as Hone reads the project. Nothing is compiled."""

import functools
import itertools
import math
import random
import tempfile
import tomllib
import unittest
from pathlib import Path

import hone
import numpy as np
from hone._folder import claim
from hone._program import Program
from hone._project import Project
from hone._space import Space
from hone._toml import project_text

SOURCE = "__global__ void k(float* out) { out[0] = weights[0]; }"
PARAMETERS = {"a": [-3, 0, 2, 8], "b": np.arange(1, 5), "kind": ["float", 'sa"y {é}']}


def listed(space, problem_size=100, **changes):
    """Each valid configuration's launch."""
    options = dict.fromkeys(["lang", "smem_args", "cmem_args", "texmem_args", "compiler", "log"])
    options |= dict.fromkeys(["compiler_options", "defines", "block_size_names", "settings"])
    options |= {"divisors": [None] * 3} | changes
    project = Project("k", SOURCE, problem_size, [np.zeros(4, np.float32)], space, **options)
    project.leave_out_oversized_blocks()
    project.table["arguments"] = project.arguments.tables("read_write")
    with tempfile.TemporaryDirectory() as top, claim(Path(top), project.files()) as folder:
        found = Program().ask("space", folder.path / project.file, "--list", "--json")
    return found["configurations"]


def random_formula(draw, depth):
    if depth == 0:
        return draw.choice(["a", "b", "2", "(-3)"])
    pattern = draw.choice(
        [
            *(f"({{}} {sign} {{}})" for sign in ("+", "-", "*", "//", "%", "<", "==", "and", "or")),
            *("max({}, {})", "({} if {} else {})", "(not {})", "int({} / 2)", "({} in (2, 8))"),
        ]
    )
    return pattern.format(*(random_formula(draw, depth - 1) for _ in range(3)))


class Restrictions(unittest.TestCase):
    def check(self, restrictions, holds):
        def valid(values):
            try:
                return holds(*values)
            except ZeroDivisionError:
                return False

        space = Space(PARAMETERS)
        space.restrict(restrictions)
        everything = itertools.product(*(np.array(v).tolist() for v in PARAMETERS.values()))
        expected = set(filter(valid, everything))
        found = {tuple(each["parameters"].values()) for each in listed(space)} if expected else None
        self.assertEqual(found, expected or None, space.constraints)
        return space

    def test_every_form_selects_the_same(self):
        limit = np.int32(5)
        for form in (
            "a + b < 5",
            ["np.add(a, b) < 5"],
            lambda p: limit > p["a"] + p["b"],
            [lambda b, a: a + b < limit],
            [(lambda x, y: x + y < 5, ["a", "b"])],
            [lambda x, y, z: x + y < 5],
            lambda **p: p["a"] + p["b"] < 5,
            functools.partial(lambda most, p: p["a"] + p["b"] < most, 5),
        ):
            with self.subTest(form):
                self.check(form, lambda a, b, kind: a + b < 5)

    def test_arithmetic_stays_readable(self):
        space = self.check(lambda p: p["a"] > 0 and p["b"] != 2, lambda a, b, _: a > 0 and b != 2)
        self.assertEqual(space.constraints, ["(a > 0) and (b != 2)"])

    def test_other_functions_become_tables_of_what_they_read(self):
        space = self.check(
            lambda p: p["kind"].startswith("f") or math.gcd(p.get("a"), 4) == 2,
            lambda a, b, kind: kind == "float" or a == 2,
        )
        self.assertEqual(len(space.tables["hone_table_0"]), 4 * 2)
        self.check(lambda p: isinstance(p["a"], int) and p["a"] > 0, lambda a, b, _: a > 0)
        self.check(lambda p: dict(p)["a"] in {0, 8}, lambda a, b, _: a in (0, 8))

    def test_random_functions_mean_the_same_to_hone(self):
        draw = random.Random(1)
        for _ in range(25):
            text = random_formula(draw, 3)
            function = eval(f"lambda a, b, kind: {text}")
            with self.subTest(text):
                self.check(
                    [lambda a, b, f=function: f(a, int(b) if type(b) is np.int64 else b, 0)],
                    function,
                )

    def test_a_table_past_the_limit_is_refused_by_name(self):
        space = Space({name: range(200) for name in "abc"})
        with self.assertRaisesRegex(hone.UnsupportedOptionError, "restrictions.*a, b, c"):
            space.restrict(lambda p: len(str(dict(p))) > 0)


class Launches(unittest.TestCase):
    def test_grid_and_block(self):
        (launch,) = listed(
            Space({"tx": [32], "ty": [4, 64], "tile": [3]}),
            lambda p: (1000 * p["tile"], "ty * 5", np.int32(7)),
            divisors=[["tx", lambda p: p["tile"]], None, "tile / 2"],
            block_size_names=["tx", "ty"],
            smem_args={"size": lambda p: p["tx"] * np.float32().nbytes},
            cmem_args={"weights": np.ones(3, np.float32)},
            compiler_options=["-DSET={1}"],
        )
        self.assertEqual(launch["block"], [32, 4, 1])
        self.assertEqual(launch["grid"], [32, 5, 7])
        self.assertEqual(launch["shared_bytes"], 128)
        self.assertEqual(launch["options"], ["-DSET={1}"])
        self.assertEqual(launch["arguments"][1]["size"], 3)

    def test_without_a_block_size_each_point_gets_a_block(self):
        (launch,) = listed(Space({}), 100)
        self.assertEqual((launch["block"], launch["grid"]), ([256, 1, 1], [100, 1, 1]))

    def test_text_stays_text_in_a_project(self):
        kernel = {"entry": 'a"\n\\\x7f[é]😀', "defines": {"a b": [1.5, math.inf, True]}}
        self.assertEqual(tomllib.loads(project_text("k", kernel))["kernel"]["k"], kernel)


class Folders(unittest.TestCase):
    def test_only_its_own_untouched_files_are_replaced(self):
        top = Path(self.enterContext(tempfile.TemporaryDirectory()))

        def fill(**files):
            with claim(top / "k", files) as folder:
                return folder.path.name

        self.assertEqual([fill(a="1", b="1"), fill(a="2")], ["k", "k"])
        self.assertFalse((top / "k/b").exists())
        with claim(top / "k", {"a": "3"}):
            self.assertEqual(fill(a="4"), "k-2")
        (top / "k/a").write_text("edited")
        (top / "k-2/mine").write_text("mine")
        self.assertEqual(fill(a="5", mine="5"), "k-3")
        self.assertEqual((top / "k/a").read_text(), "edited")
        self.assertEqual((top / "k-2/mine").read_text(), "mine")

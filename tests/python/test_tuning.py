"""tune_kernel and run_kernel, on PoCL and on the host."""

import contextlib
import io
import json
import os
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
import unittest
import warnings
from pathlib import Path
from unittest import mock

import hone
import numpy as np
from hone import HoneError, HoneWarning, UnsupportedOptionError, run_kernel, tune_kernel
from hone.file_utils import store_metadata_file, store_output_file

OPENCL = """
__kernel void add(__global float* sum, __global const float* x, __global int* calls, int n) {
    int at = get_global_id(0);
    if (at < n) sum[at] += x[at] + fault;
    if (at == 0) calls[0] += 1;
}"""
# It reports its own time, so the winner is known. A fault makes it faster.
HOST = """
float add(float* sum, const float* x, int* calls, int n) {
    for (int at = 0; at < n; ++at) sum[at] += x[at] + fault;
    return 10.0f * cost / (1 + 9 * fault);
}"""
X = np.arange(100, dtype=np.float32)
ARGUMENTS = [np.ones_like(X), X, np.zeros(1, np.int32), np.int32(X.size)]
ANSWER = [X + 1, None, None, None]


def setUpModule():
    top = unittest.enterModuleContext(tempfile.TemporaryDirectory(suffix=" é"))
    unittest.enterModuleContext(contextlib.chdir(top))
    cache = unittest.enterModuleContext(tempfile.TemporaryDirectory())
    unittest.enterModuleContext(mock.patch.dict(os.environ, XDG_CACHE_HOME=cache))
    Path("add.c").write_text(HOST)


def tune_host(cost=(2, 1), fault=(0,), **options):
    options = {"compiler": "gcc", "quiet": True} | options
    return tune_kernel("add", "add.c", 1, ARGUMENTS, {"cost": cost, "fault": fault}, **options)


def choice(row):
    return row["cost"], row["fault"]


class Case(unittest.TestCase):
    def setUp(self):
        self.enterContext(warnings.catch_warnings())
        warnings.simplefilter("error", HoneWarning)

    @contextlib.contextmanager
    def warns(self, *names):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", HoneWarning)
            yield
        self.assertEqual(len(caught), len(names), [str(each.message) for each in caught])
        for name, each in zip(names, caught, strict=True):
            self.assertIn(name, str(each.message))
            self.assertEqual(each.filename, __file__)


class OpenCl(Case):
    def test_results_have_kernel_tuners_shapes(self):
        parameters = {"block_size_x": np.array([32, 1 << 20]), "fault": [1, 0]}
        metrics = {"twice": "2 * time", "GB/s": lambda p: 1 / p["twice"]}
        with self.warns("1 of 2 failed"), contextlib.redirect_stdout(io.StringIO()) as printed:
            results, env = tune_kernel(
                "add", OPENCL, X.size, ARGUMENTS, parameters, answer=ANSWER, metrics=metrics
            )
        right, wrong = sorted(results, key=lambda row: row["fault"])
        self.assertIs(env["best_config"], right)
        self.assertIs(hone.util.get_best_config(results, "time"), right)
        self.assertEqual(right["GB/s"], 1 / (2 * right["time"]))
        self.assertGreater(len(right["times"]), 1)
        self.assertGreater(right["benchmark_time"], 0)
        self.assertEqual(wrong["__error__"], "RuntimeFailedConfig")
        self.assertIn("sum[0]", wrong["hone_message"])
        self.assertNotIn("time", wrong)
        self.assertIn("best: block_size_x=32, fault=0", printed.getvalue())

        again = subprocess.check_output(["hone", "tune", env["hone_project"], "--json"])
        self.assertEqual(json.loads(again)["best"]["parameters"]["fault"], 0)
        self.assertGreater(json.loads(again)["best"]["user_gb_s"], 0)

        store_output_file("out/t4", results, parameters)
        store_metadata_file("out/about.json")
        stored = json.loads(Path("out/t4.json").read_text())["results"]
        verdicts = {entry["configuration"]["fault"]: entry["invalidity"] for entry in stored}
        self.assertEqual(verdicts, {0: "correct", 1: "correctness"})
        self.assertIn(env["device_name"], Path("out/about.json").read_text())

    def test_run_kernel_gives_the_state_after_one_launch(self):
        total, x, calls, n = run_kernel(
            "add", OPENCL, X.size, ARGUMENTS, {"block_size_x": 32, "fault": 0}, quiet=True
        )
        np.testing.assert_array_equal([total, x], [X + 1, X])
        self.assertEqual((calls[0], n, ARGUMENTS[0].max()), (1, 100, 1))


class Checking(Case):
    def test_the_majority_outvotes_a_fast_fault(self):
        with self.warns("check=False"):
            _, env = tune_host(fault=[0, 1], restrictions="fault == 0 or cost == 1")
        self.assertEqual(choice(env["best_config"]), (1, 0))

    def test_an_even_split_has_no_winner_unless_unchecked(self):
        with self.assertRaisesRegex(HoneError, "check=False"):
            tune_host(fault=[0, 1])
        _, env = tune_host(fault=[0, 1], check=False)
        self.assertEqual((choice(env["best_config"]), env["hone_checking"]), ((1, 1), "none"))

    def test_outputs_that_all_differ_go_unchecked_with_a_warning(self):
        with self.warns("nothing can be checked"):
            results, env = tune_host(cost=[1], fault=[0, 1, 2])
        self.assertEqual((sum("time" in row for row in results), env["hone_checking"]), (3, "none"))

    def test_a_sample_spares_a_long_search_the_vote(self):
        with self.warns("nothing can be checked"), mock.patch("hone._tune._SAMPLE", 3):
            results, env = tune_host(cost=[1], fault=range(13))
        self.assertEqual(sum("time" in row for row in results), 13)
        export = ["hone", "export", env["hone_database"], "--format=json"]
        runs = sorted(json.loads(subprocess.check_output(export))["runs"], key=lambda r: r["id"])
        sizes = [(run["checking"], len(run["results"])) for run in runs[-2:]]
        self.assertEqual(sizes, [("majority", 3), ("none", 13)])

    def test_verify_decides_the_winner(self):
        def verify(answer, outputs, atol):
            return np.allclose(answer[0], outputs[0], atol=atol)

        with self.warns("verify", "2 of 4 failed"):
            results, env = tune_host(fault=[0, 1], answer=ANSWER, verify=verify)
        self.assertEqual(choice(env["best_config"]), (1, 0))
        self.assertIs(hone.util.get_best_config(results, "time"), env["best_config"])

    def test_atol_and_a_wrong_answer(self):
        with self.assertRaisesRegex(HoneError, r"sum\[0\]"):
            tune_host(cost=[1], fault=[1], answer=ANSWER, atol=0.9)
        self.assertIn("time", tune_host(cost=[1], fault=[1], answer=ANSWER, atol=1.1)[0][0])


class Options(Case):
    def test_objectives(self):
        metrics = {"gain": lambda p: p["cost"] ** 2 / p["time"], "worst": lambda p: max(p["times"])}
        for name in ("gain", "worst", "time"):
            _, env = tune_host(metrics=metrics, objective=name, objective_higher_is_better=True)
            self.assertEqual(choice(env["best_config"]), (2, 0))
        _, env = tune_host(metrics=metrics, objectives={"time": False, "gain": True})
        self.assertEqual(sorted(map(choice, env["best_config"])), [(1, 0), (2, 0)])
        with self.assertRaisesRegex(UnsupportedOptionError, "objective='worst'"):
            tune_host(metrics=metrics, objectives={"worst": False}, strategy="random_sample")

    def test_budgets_and_options_that_are_only_warned_of(self):
        limits = {"max_fevals": 1, "time_limit": 600, "popsize": 5}
        with self.warns("iterations", "strategy='pso'", "popsize", "log", "platform"):
            results, _ = tune_host(
                iterations=3, strategy="pso", strategy_options=limits, log=10, platform=1, seed=2
            )
        self.assertEqual(len(results), 1)
        results, _ = tune_host(strategy="random_sample", strategy_options={"fraction": 0.5})
        self.assertEqual(len(results), 1)

    def test_options_that_are_refused(self):
        refused = {"observers": [object()], "simulation_mode": True, "strategy": json, "lang": "Go"}
        refused |= {"texmem_args": {"t": X}, "cmem_args": {"c": X}, "smem_args": {"size": 4}}
        for name, value in refused.items():
            with self.subTest(name), self.assertRaisesRegex(UnsupportedOptionError, name):
                tune_host(**{name: value})

    def test_bad_input_is_named(self):
        with self.assertRaisesRegex(TypeError, r"arguments\[3\].*numpy.int32"):
            run_kernel("add", HOST, 1, [*ARGUMENTS[:3], 100], {})
        with self.assertRaisesRegex(TypeError, r"answer\[0\] has 3"):
            tune_host(answer=[X[:3], None, None, None])
        with self.assertRaisesRegex(HoneError, "cots"):
            tune_host(restrictions=["cots > 1"])
        with self.assertRaisesRegex(ValueError, "platform=99"):
            run_kernel("add", OPENCL, 1, ARGUMENTS, {}, platform=99)
        with mock.patch.dict(os.environ, PATH=""), self.assertRaisesRegex(HoneError, "PATH"):
            tune_host()

    def test_results_are_reused_only_with_a_cache_and_the_same_inputs(self):
        Path("old.json").write_text("{}")
        reused = [tune_host(answer=ANSWER)[1]["hone_reused"] for _ in range(2)]
        for answer in (ANSWER, ANSWER, [X + np.float32(1 + 1e-6), None, None, None]):
            with self.warns("cache"):
                results, env = tune_host(answer=answer, cache="old.json")
            reused.append(env["hone_reused"])
            self.assertEqual(set(results[0]["times"]), {results[0]["time"]})
        self.assertEqual(reused, [0, 0, 0, 2, 0])
        self.assertEqual(Path("old.json").read_text(), "{}")


class Sources(Case):
    def test_a_generator_sees_only_valid_configurations(self):
        def generate(p):
            return HOST.replace("cost", str(6 // p["cost"]))

        parameters = {"cost": [0, 2, 3], "fault": [0]}
        results, _ = tune_kernel(
            "add", generate, 1, ARGUMENTS, parameters, restrictions="cost > 0", quiet=True
        )
        self.assertEqual({row["cost"]: row["time"] for row in results}, {2: 30, 3: 20})

    def test_files_templates_macros_and_layouts(self):
        Path("lib").mkdir()
        Path("lib/part.h").write_text("#define PART (TEXT + CALLED + width)\n")
        Path("main.cpp").write_text(
            '\ufeff#include "part.h"\r\nstruct Job { char tag; double add; };\r\n'
            "template <class T> void put(T* out, float* z, Job job) {\r\n"
            "  int height = 0; out[1] = PART + height + job.add; z[1] = 5; }\r\n"
        )
        job = np.array([(1, 0.5)], np.dtype([("tag", "i1"), ("add", "f8")], align=True))[0]
        out, z, _ = run_kernel(
            "put<double>",
            ["main.cpp", Path("lib/part.h")],
            1,
            [np.zeros((2, 3), order="F"), np.zeros(2, np.complex64), job],
            {"width": 2, "height": 7},
            defines={"TEXT": "height*100", "CALLED": lambda p: f"{p['width']}0", "width": 3},
        )
        self.assertEqual(out.tolist(), [[0, 0, 0], [723.5, 0, 0]])
        self.assertEqual(z.tolist(), [5j, 0])

    def test_host_code_gets_the_grid_as_macros(self):
        source = "void put(int* out) { out[0] = grid_size_x; out[1] = tx; out[2] = ty; }"
        (out,) = run_kernel(
            "put", source, 100, [np.zeros(3, np.int32)], {"tx": 8}, block_size_names=["tx", "ty"]
        )
        self.assertEqual(out.tolist(), [13, 8, 1])


class Interruption(Case):
    def test_ctrl_c_ends_hone_and_the_script(self):
        Path("wait.c").write_text(
            "#include <stdio.h>\n#include <unistd.h>\n"
            'void wait_here(int* out) { fclose(fopen(MARK, "w")); pause(); }'
        )
        mark = Path("started").resolve()
        script = (
            "import hone, numpy, signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
            "hone.tune_kernel('wait_here', 'wait.c', 1, [numpy.zeros(1, 'int32')], {'a': [1]},"
            f"compiler='gcc', defines={{'MARK': '\"{mark}\"'}})"
        )
        with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as process:
            while not mark.exists() and process.poll() is None:
                time.sleep(0.02)
            process.send_signal(signal.SIGINT)
            self.assertIn(b"KeyboardInterrupt", process.communicate(timeout=60)[1])
        database = sqlite3.connect("hone-projects/wait_here/wait_here.hone.db")
        with contextlib.closing(database):
            self.assertEqual(database.execute("SELECT state FROM runs").fetchall(), [("stopped",)])

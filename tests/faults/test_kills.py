"""Runs that are killed, and then repeated."""

import os
import random
import signal
import time

# Loaded by every Python process of a run. It acts just as a job moves one of its outputs into place.
AT_OUTPUT = """
import os, signal, sys, time

def watch(event, arguments):
    if event == "os.rename" and ".partial" in str(arguments[0]) and str(arguments[1]).endswith({ending!r}):
        {action}

sys.addaudithook(watch)
"""

KILLS = [(os.killpg, signal.SIGKILL), (os.kill, signal.SIGKILL), (os.killpg, signal.SIGINT), (os.kill, signal.SIGINT)]


def at_output(study, ending, action):
    """The environment in which a run does this."""
    (study.config.parent / "sitecustomize.py").write_text(AT_OUTPUT.format(ending=ending, action=action))
    path = os.pathsep.join(filter(None, [str(study.config.parent), os.environ.get("PYTHONPATH")]))
    return {"PYTHONPATH": path}


def kill_at_output(study, name):
    study.run(-signal.SIGKILL, env=at_output(study, name, "os.killpg(0, signal.SIGKILL)"))


def hear_ctrl_c():
    """A test run in the background inherits the wish to ignore it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def test_a_run_killed_again_and_again_keeps_its_jobs_and_ends_like_an_undisturbed_one(fresh, undisturbed):
    draw = random.Random(0)
    kill_at_output(fresh, "rows.csv")
    assert (fresh.out / "flowers" / "prepared" / "rows.npz").exists()
    finished = set()
    # The last job waits, so that there is always a run to kill.
    endless = at_output(fresh, "../report.html", "time.sleep(60)")

    for send, number in draw.sample(KILLS * 2, 2 * len(KILLS)):
        process = fresh.start(env=endless, preexec_fn=hear_ctrl_c)
        fresh.await_jobs(process, draw.randint(1, 2))
        time.sleep(draw.uniform(0, 0.4))
        send(process.pid, number)
        if number == signal.SIGINT:
            assert fresh.messages(process, 130) == ["firstfit: interrupted. Repeat the command to resume."]
        else:
            assert fresh.messages(process, -number) == []
        assert not finished & set(fresh.started().values())
        finished |= fresh.finished()

    assert finished
    fresh.run()
    assert not finished & set(fresh.started().values())
    assert fresh.results() == undisturbed.results()
    assert fresh.reports() == ["flowers/report.html", "report.html"]
    assert "was stopped" not in (fresh.out / "report.html").read_text()
    assert not list(fresh.out.rglob("*.partial"))


def test_a_changed_run_killed_between_two_outputs_leaves_no_report_and_no_mixed_results(done, undisturbed):
    done.configure(flowers={"metric": "auc"})
    kill_at_output(done, "tuning.json")
    assert done.reports() == []
    assert (done.out / "flowers" / "report.outdated.html").is_file()

    done.configure(flowers={})
    done.run()
    assert done.results() == undisturbed.results()
    assert not list(done.out.rglob("report.outdated.html"))
    assert not any("fitting" in job for job in done.started().values())


def test_a_job_that_the_system_kills_is_named(fresh):
    why, which = fresh.run(1, env=at_output(fresh, "rows.csv", "os.kill(os.getpid(), signal.SIGKILL)"))
    assert "out of memory" in why
    assert "flowers: reading and splitting" in which
    assert fresh.reports() == ["report.html"]
    assert "was stopped" in (fresh.out / "report.html").read_text()


def test_a_second_run_on_a_folder_in_use_is_refused(fresh, firstfit):
    first = fresh.start()
    fresh.await_jobs(first, 1)
    os.killpg(first.pid, signal.SIGSTOP)
    try:
        second = firstfit("run", "--configfile", fresh.config, "--out", fresh.out, status=2)
    finally:
        os.killpg(first.pid, signal.SIGKILL)
        first.communicate()
    assert "is in use by another run" in second.stderr
    assert fresh.started()

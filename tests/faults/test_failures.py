"""Runs that fail, for want of room or through bad input."""

import resource
import shutil
from functools import partial


def kept_files(folder):
    """All that it would take a job to make again, with the time when it was made."""
    files = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("report."))
    return {path: path.stat().st_mtime_ns for path in files if path.parent.name != "recipes"}


def test_a_full_disk_gets_one_message_and_the_run_resumes(done, undisturbed):
    page = done.out / "flowers" / "report.html"
    size = page.stat().st_size
    page.unlink()
    # No room for the launcher, for Snakemake's own files, and for the job's output.
    for limit in (0, 1000, size // 2):
        [message] = done.run(1, preexec_fn=partial(resource.setrlimit, resource.RLIMIT_FSIZE, (limit, limit)))
        assert "There is no room for the results" in message
        assert not page.exists()

    done.run()
    assert done.reports() == ["flowers/report.html", "report.html"]
    assert "no room" not in (done.out / "report.html").read_text()
    assert done.results() == undisturbed.results()


def test_when_one_dataset_fails_the_other_finishes_and_the_front_page_says_why(done):
    (done.out / "flowers" / "report.html").unlink()
    done.configure(flowers={}, broken={"target": "colour"})
    [message] = done.run(2)
    assert "dataset broken" in message
    assert "colour" in message
    assert done.reports() == ["flowers/report.html", "report.html"]
    page = (done.out / "report.html").read_text()
    assert "broken" in page
    assert "colour" in page


def test_the_page_of_a_failed_run_does_not_outlast_the_failure(done):
    done.configure(flowers={}, broken={"table": "absent.csv"})
    done.run(2)
    assert "absent.csv" in (done.out / "report.html").read_text()
    done.configure(flowers={})
    done.run()
    assert "absent.csv" not in (done.out / "report.html").read_text()


def test_bad_input_leaves_earlier_results_intact_and_the_right_command_then_does_nothing(done):
    before = kept_files(done.out / "flowers")
    for mistake in ({"target": "colour"}, {"table": "absent.csv"}, {"models": {"ridge": {}}}, {"fold": 3}):
        done.configure(flowers=mistake)
        assert len(done.run(2)) == 1
        assert done.reports() == ["flowers/report.html", "report.html"]

    done.configure(flowers={})
    done.run()
    assert done.started() == {}
    assert kept_files(done.out / "flowers") == before


def test_a_mistake_in_one_of_two_datasets_costs_it_only_its_report(done):
    shutil.copytree(done.out / "flowers", done.out / "twin")
    before = kept_files(done.out / "flowers")
    done.configure(flowers={"target": "colour"}, twin={})
    [message] = done.run(2)
    assert "dataset flowers" in message
    assert done.reports() == ["report.html", "twin/report.html"]
    assert kept_files(done.out / "flowers") == before

    done.configure(flowers={}, twin={})
    done.run()
    assert all("writing the" in job for job in done.started().values())
    assert done.reports() == ["flowers/report.html", "report.html", "twin/report.html"]

"""Write the front page: one dataset's verdict, or several side by side."""

from firstfit.job import Job, run
from firstfit.report.front_page import front_page


def main(job: Job) -> None:
    page = front_page(job.folder, job.settings["datasets"], failures={})
    job.output("report.html").write_text(page, encoding="utf-8")


if __name__ == "__main__":
    run(main)

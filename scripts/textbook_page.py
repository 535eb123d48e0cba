"""Write the front page: both chapters, then the datasets side by side."""

from firstfit.job import Job, run
from firstfit.report.front_page import comparison
from firstfit.textbook.contents import FOLDER
from firstfit.textbook.page import textbook_page


def main(job: Job) -> None:
    page = textbook_page(job.folder / FOLDER, comparison(job.folder, job.settings["datasets"]))
    job.output("report.html").write_text(page, encoding="utf-8")


if __name__ == "__main__":
    run(main)

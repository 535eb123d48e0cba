# The textbook's chapters: computations that may fit, then figures and prose that only read.

from firstfit.textbook.contents import (
    CLASSIFIERS,
    EXERCISES,
    FIRST_CHAPTER,
    FIRST_FIGURES,
    FOLDER,
    KERNELS,
    MARGINS,
    SECOND_CHAPTER,
    SECOND_FIGURES,
)
from firstfit.pipeline.textbook_jobs import TextbookJobs

BOOK = f"<results>/{FOLDER}"
TEXTBOOK_RESULTS = []

if HAS_TEXTBOOK:
    textbook = TextbookJobs(recipes)

    rule textbook_classifiers:
        """Compute the first chapter's results and exercises."""
        input:
            textbook.fits(CLASSIFIERS),
            recipe=textbook.computing(CLASSIFIERS),
        output:
            tables=[
                report(
                    f"{BOOK}/{file}",
                    caption="../report/captions/textbook_table.rst",
                    category=FIRST_CHAPTER,
                    subcategory="Tables",
                    labels={"result": title},
                )
                for file, title in CLASSIFIERS.table_files.items()
            ],
            numbers=[f"{BOOK}/{file}" for file in CLASSIFIERS.number_files],
            arrays=f"{BOOK}/{CLASSIFIERS.arrays_file}",
        log:
            f"{BOOK}/logs/classifiers.log",
        conda:
            ENVIRONMENT
        resources:
            **textbook.needs,
        message:
            "textbook: linear classifiers and neighbours"
        shell:
            STEP % "textbook_classifiers"

    rule textbook_margins:
        """Compute margins, slack and dual weights, and each kernel's regions."""
        input:
            textbook.fits(MARGINS),
            recipe=textbook.computing(MARGINS),
        output:
            tables=[
                report(
                    f"{BOOK}/{file}",
                    caption="../report/captions/textbook_table.rst",
                    category=SECOND_CHAPTER,
                    subcategory="Tables",
                    labels={"result": title},
                )
                for file, title in MARGINS.table_files.items()
            ],
            numbers=[f"{BOOK}/{file}" for file in MARGINS.number_files],
            arrays=f"{BOOK}/{MARGINS.arrays_file}",
        log:
            f"{BOOK}/logs/margins.log",
        conda:
            ENVIRONMENT
        resources:
            **textbook.needs,
        message:
            "textbook: margins and support vectors"
        shell:
            STEP % "textbook_margins"

    rule textbook_kernels:
        """Compute the kernel trick, Mercer's condition and kernel regression."""
        input:
            textbook.fits(KERNELS),
            recipe=textbook.computing(KERNELS),
        output:
            tables=[
                report(
                    f"{BOOK}/{file}",
                    caption="../report/captions/textbook_table.rst",
                    category=SECOND_CHAPTER,
                    subcategory="Tables",
                    labels={"result": title},
                )
                for file, title in KERNELS.table_files.items()
            ],
            numbers=[f"{BOOK}/{file}" for file in KERNELS.number_files],
            arrays=f"{BOOK}/{KERNELS.arrays_file}",
        log:
            f"{BOOK}/logs/kernels.log",
        conda:
            ENVIRONMENT
        resources:
            **textbook.needs,
        message:
            "textbook: kernels"
        shell:
            STEP % "textbook_kernels"

    rule textbook_first_figures:
        """Draw the first chapter's figures."""
        input:
            rules.textbook_classifiers.output.numbers,
            rules.textbook_classifiers.output.arrays,
            recipe=textbook.presenting("first_figures"),
        output:
            svg=[
                report(
                    f"{BOOK}/figures/{name}.svg",
                    caption="../report/captions/textbook_figure.rst",
                    category=FIRST_CHAPTER,
                    subcategory="Figures",
                    labels={"result": title},
                )
                for name, title in FIRST_FIGURES.items()
            ],
            pdf=[f"{BOOK}/figures/{name}.pdf" for name in FIRST_FIGURES],
        log:
            f"{BOOK}/logs/first_figures.log",
        conda:
            ENVIRONMENT
        resources:
            **textbook.needs,
        message:
            "textbook: drawing the first chapter's figures"
        shell:
            STEP % "textbook_first_figures"

    rule textbook_second_figures:
        """Draw the second chapter's figures."""
        input:
            rules.textbook_margins.output.numbers,
            rules.textbook_margins.output.arrays,
            rules.textbook_kernels.output.numbers,
            rules.textbook_kernels.output.arrays,
            recipe=textbook.presenting("second_figures"),
        output:
            svg=[
                report(
                    f"{BOOK}/figures/{name}.svg",
                    caption="../report/captions/textbook_figure.rst",
                    category=SECOND_CHAPTER,
                    subcategory="Figures",
                    labels={"result": title},
                )
                for name, title in SECOND_FIGURES.items()
            ],
            pdf=[f"{BOOK}/figures/{name}.pdf" for name in SECOND_FIGURES],
        log:
            f"{BOOK}/logs/second_figures.log",
        conda:
            ENVIRONMENT
        resources:
            **textbook.needs,
        message:
            "textbook: drawing the second chapter's figures"
        shell:
            STEP % "textbook_second_figures"

    rule textbook_exercises:
        """Write each exercise's answer from its numbers."""
        input:
            rules.textbook_classifiers.output.numbers,
            recipe=textbook.presenting("exercises", templates=["textbook/exercises/*", "textbook/macros.md"]),
        output:
            [
                report(
                    f"{BOOK}/exercises/{number}.md",
                    caption="../report/captions/textbook_exercise.rst",
                    category=FIRST_CHAPTER,
                    subcategory="Exercises",
                    labels={"result": f"{number} {title}"},
                )
                for number, title in EXERCISES.items()
            ],
        log:
            f"{BOOK}/logs/exercises.log",
        localrule: True
        conda:
            ENVIRONMENT
        resources:
            **textbook.needs,
        message:
            "textbook: answering the exercises"
        shell:
            STEP % "textbook_exercises"

    rule textbook_page:
        """Write the front page: both chapters, then the datasets side by side."""
        input:
            rules.textbook_classifiers.output.numbers,
            rules.textbook_margins.output.numbers,
            rules.textbook_kernels.output.numbers,
            rules.textbook_first_figures.output.svg,
            rules.textbook_second_figures.output.svg,
            rules.textbook_exercises.output,
            LINKED_REPORTS,
            collect(FINDINGS, dataset=run.datasets),
            recipe=textbook.page,
        output:
            report(
                "<results>/report.html",
                caption="../report/captions/textbook_page.rst",
                category="Textbook",
                labels={"result": "Both chapters"},
            ),
        log:
            "<results>/logs/textbook_page.log",
        localrule: True
        conda:
            ENVIRONMENT
        resources:
            **textbook.needs,
        message:
            "textbook: writing the page"
        shell:
            STEP % "textbook_page"

    TEXTBOOK_RESULTS = [
        *rules.textbook_classifiers.output,
        *rules.textbook_margins.output,
        *rules.textbook_kernels.output,
        *rules.textbook_first_figures.output,
        *rules.textbook_second_figures.output,
        *rules.textbook_exercises.output,
    ]

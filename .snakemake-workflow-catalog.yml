usage:
  mandatory-flags:
    desc: "Install the package first, with `pip install .`: the rules import it."
    flags: ""
  software-stack-deployment:
    conda: true
    apptainer: false
    apptainer+conda: false
  report: true

deckcheck:
  image: python:3.12
  variables:
    PORT: ./my-deck
  before_script:
    - pip install "$DECKCHECK_SOURCE"
  script:
    - deckcheck run "$PORT" --html report.html --json results.json --junit junit.xml
  artifacts:
    when: always
    expose_as: deckcheck report
    paths: [report.html, results.json]
    reports:
      junit: junit.xml

judge:
  # This image has gcc, g++, python3 and rustc. Install other languages in before_script.
  image: rust:1
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    # Where your judge comes from, as `cargo install` takes it: --git URL --tag TAG
    # Write it here, or set it as a CI/CD variable of the project.
    JUDGE_SOURCE: "{{source}}"
    # --changed needs the commit that the branch started from.
    GIT_DEPTH: "0"
  cache:
    key: judge
    paths: [.judge-install]
    # Also when the check fails.
    when: always
  before_script:
    - cargo install --locked --root .judge-install ${JUDGE_SOURCE:?say where judge comes from in this file}
    - export PATH="$PWD/.judge-install/bin:$PATH"
  script:
    # The base is empty outside a merge request, so that every problem is checked.
    - judge check --strict --changed "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --format junit > judge.xml || failed=$?
    # Once more for the log; the results come from the cache.
    - judge check --strict --changed "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
    - exit "${failed:-0}"
  artifacts:
    when: always
    reports:
      junit: judge.xml

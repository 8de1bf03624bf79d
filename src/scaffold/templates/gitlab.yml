judge:
  # This image has gcc, g++, python3 and rustc. Install other languages in before_script.
  image: rust:1
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    # What `cargo install` is given. For a fork or a private copy: --git URL --tag TAG
    JUDGE_SOURCE: local-judge@{{version}}
    # --changed needs the commit that the branch started from.
    GIT_DEPTH: "0"
  cache:
    key: judge
    paths: [.judge-install]
  before_script:
    - cargo install --locked --root .judge-install $JUDGE_SOURCE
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

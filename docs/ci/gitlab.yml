# .gitlab-ci.yml
default:
  image: maven:3.9-eclipse-temurin-21

variables:
  TSR_MODE: affected
  TSR_DIR: tsr-cache

# The ledger is an artifact of the default branch, which no other pipeline can write. It is not a
# cache, since a merge request's pipeline that a maintainer starts can write the protected caches.
.tsr:
  before_script:
    - >-
      curl --fail --silent --show-error --location --output ledger.zip
      "$CI_API_V4_URL/projects/$CI_PROJECT_ID/jobs/artifacts/$CI_DEFAULT_BRANCH/download?job=test-main&job_token=$CI_JOB_TOKEN"
      && jar --extract --file ledger.zip tsr-cache
      || echo "There is no ledger to fetch, so all tests run."
    - rm -f ledger.zip
  script:
    - mvn --batch-mode verify

test-main:
  extends: .tsr
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  artifacts:
    when: always
    paths: [tsr-cache/, target/tsr/run.html, target/tsr/costs.html]

test-merge-request:
  extends: .tsr
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    TSR_READ_ONLY: "true"
  artifacts:
    when: always
    paths: [target/tsr/run.html, target/tsr/costs.html]

release:
  rules:
    - if: $CI_COMMIT_TAG
  script:
    - mvn --batch-mode verify -Dtsr.mode=full

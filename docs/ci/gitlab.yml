# .gitlab-ci.yml
default:
  image: maven:3.9-eclipse-temurin-21

variables:
  TSR_MODE: affected
  TSR_DIR: tsr-cache

# GitLab keeps the caches of protected branches apart from those of the others.
test:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  cache:
    key: tsr
    paths: [tsr-cache/]
    when: always
  script:
    - mvn --batch-mode verify

release:
  rules:
    - if: $CI_COMMIT_TAG
  script:
    - mvn --batch-mode verify -Dtsr.mode=full

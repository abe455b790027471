# .gitlab-ci.yml
default:
  image: maven:3.9-eclipse-temurin-21

variables:
  TSR_DIR: tsr-cache

.selection: &selection
  key: tsr
  paths: [tsr-cache/]
  # Lets merge requests read what the protected branch wrote.
  unprotect: true

record:
  stage: test
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule" || $CI_PIPELINE_SOURCE == "web"
  parallel: 4
  script:
    - mvn --batch-mode test -Dtsr.mode=record -Dtsr.shard=$CI_NODE_INDEX/$CI_NODE_TOTAL
  artifacts:
    paths: [tsr-cache/]
    expire_in: 1 day

choose:
  stage: test
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule" || $CI_PIPELINE_SOURCE == "web"
  needs: [record]
  cache: *selection
  script:
    - mvn --batch-mode tsr:select
    - mvn --batch-mode tsr:verify

merge-request:
  stage: test
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  parallel: 4
  cache:
    <<: *selection
    policy: pull
  script:
    - mvn --batch-mode test -Dtsr.shard=$CI_NODE_INDEX/$CI_NODE_TOTAL

release:
  stage: test
  rules:
    - if: $CI_COMMIT_TAG
  script:
    - mvn --batch-mode verify -Dtsr.mode=full

record: IndexBuild
about: A step around the build of an index that a direct apply and a file carry out differently.
noun: index build
placement: step
owner: index
settings:
  stage:
    type: choice
    record: BuildStage
    values: {await: await, release: release, replace: replace}
    required: true
  index:
    type: record
    of: index
    required: true

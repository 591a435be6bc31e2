components:
  Sworn: {to: {type: link, when_gone: destroy}}
  Hunts: {$watched: true, $storage: sparse, whom: {type: link, when_gone: revoke}}
  Roster: {$watched: true, all: list of link, posts: map of link}
  HealthPool: {$watched: true}

resources:
  Charter: {signed: list of link}

beings:
  fellow: {}

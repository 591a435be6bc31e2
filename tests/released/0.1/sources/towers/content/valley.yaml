scenes:
  valley:
    $tiles:
      ground:
        cell: 32
        legend:
          ".": {class: grass, color: "#5d9451"}
          ",": {class: grass, color: "#588d4c"}
          "=": {class: road, color: "#cdb27e"}
          "~": {class: water, color: "#4f86b8"}
          "K": {class: keep, color: "#7d8491"}
          "-": {class: panel, color: "#232a33"}
        rows: |
          --------------------
          .,.,.,.,.,.,.,.,~~~~
          =====.,.,.,.,.,.,.~~
          .,.,=,.,=======,.,.,
          ,.,.=.,.=.,.,.=.,.,.
          .,.,=,.,=,.~~,=,.,.,
          ,.,.=.,.=.~~~.=.,.,.
          .,.,=,.,=,.,.,=,.,KK
          ,.,.=====.,.,.====KK
          ~,.,.,.,.,.,.,.,.,KK
          ~~~.,.,.,.,.,.,.,.,.
          --------------------
    road:
      $being: none
      Path: {points: [[-16, 80], [144, 80], [144, 272], [272, 272], [272, 112], [464, 112], [464, 272], [592, 272]]}
      Waves:
        waves:
          - {creep: beetle, count: 6, gap: 1.2}
          - {creep: cricket, count: 8}
          - {creep: beetle, count: 14, gap: 0.5}
          - {creep: stag, count: 4, gap: 2}
          - {creep: cricket, count: 24, gap: 0.25}
          - {creep: stag, count: 9, gap: 1.1}
    plot: {$being: plot}
    reach: {$being: reach}
    status: {$being: caption, Position: {y: 16}}
    hint: {$being: caption, OnScreen: {anchor: bottom}, Position: {y: -16}}

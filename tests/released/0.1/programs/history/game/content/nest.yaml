aspects: {Body: {speed: number = 1}}
beings: {rat: {Body: {}}}
scenes: {nest: {mother: {$being: rat}}}

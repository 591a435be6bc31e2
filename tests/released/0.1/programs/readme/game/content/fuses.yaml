{aspects: {Fuse: {seconds: number}}, beings: {bomb: {Fuse: {seconds: 2}}}}

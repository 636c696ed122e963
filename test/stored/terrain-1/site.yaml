version: 1
site:
  home: {lat: 35.5, lon: 134.2}
  terrain:
    file: ground.npz
    sha256: "09cb99a6fc94271bf9b2ca1360e55faa142ca72c3d6eab834c5820c9ac4f5fea"
    clearance_m: 10

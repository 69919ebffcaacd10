from catlab.apps import serve

serve("exposure")

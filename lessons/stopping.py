from catlab.apps import serve

serve("stopping")

# How the book is built. docs/site.md explains the parts and the workarounds.
title: mlbook
author: The mlbook authors
copyright: ""
logo: book/_static/logo.svg

# Where your copy lives, for the Binder and Colab buttons. When `url` is empty, the address of
# the git remote is used. See book/instructors/publishing.md.
repository:
  url: ""
  branch: main

# This file is at the root, so without both settings Sphinx would read .venv and node_modules.
only_build_toc_files: true
exclude_patterns: [".*", node_modules, mlbook, mlbook_site, tests, docs, dist, lab, colab]

execute:
  # For Markdown pages that have code cells. mlbook_site.notebooks runs the .ipynb files.
  execute_notebooks: force
  run_in_temp: true
  raise_on_error: true
  show_tb: true
  timeout: 300

parse:
  myst_enable_extensions: [amsmath, colon_fence, deflist, dollarmath]

html:
  favicon: book/_static/favicon.svg
  use_multitoc_numbering: false
  extra_footer: The text is licensed under CC BY 4.0, and the code under the MIT licence.

latex:
  latex_engine: xelatex
  use_jupyterbook_latex: false
  latex_documents:
    targetname: mlbook.tex

sphinx:
  recursive_update: true
  local_extensions:
    mlbook_site.mathjax: . # Puts the repository root on sys.path. The list below says what is loaded.
  config:
    # Jupyter Book's own list without Thebe, which logs an error on every page.
    extensions:
      - jupyter_book
      - myst_nb
      - sphinx.ext.autodoc
      - sphinx.ext.mathjax
      - sphinx.ext.viewcode
      - sphinx_book_theme
      - sphinx_comments
      - sphinx_copybutton
      - sphinx_design
      - sphinx_external_toc
      - sphinx_togglebutton
      - mlbook_site.exercises
      - mlbook_site.figures
      - mlbook_site.mathjax
      - mlbook_site.launch
      - mlbook_site.library_links
      - mlbook_site.glossary
      - mlbook_site.search
      - mlbook_site.licences
      - mlbook_site.redirects
      - mlbook_site.latex
      - mlbook_site.slides
    numfig_format: {figure: Figure %s.}
    myst_heading_anchors: 3
    nb_merge_streams: true
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    # In a block with prompts, Copy takes the commands, without their prompts or output.
    copybutton_prompt_text: '\$ |>>> |\.\.\. '
    copybutton_prompt_is_regexp: true
    copybutton_line_continuation_character: '\'
    copybutton_copy_empty_lines: false
    default_role: literal # Backticks in a docstring mean code.
    autodoc_member_order: bysource
    autodoc_typehints: none
    add_module_names: false
    numfig_secnum_depth: 0 # A figure has the same number in print as on the site.
    html_context: {default_mode: auto}
    html_copy_source: false
    html_use_index: false
    html_domain_indices: false
    html_static_path: [book/_static]
    html_css_files: [fonts/fonts.css, book.css]
    html_js_files: [book.js]
    html_theme_options:
      logo:
        text: mlbook
      # Without this the phone menu does not open, and there are two search boxes.
      navbar_persistent: []
      footer_content_items: [extra-footer.html, licences-link.html]
      use_download_button: false # See mlbook_site/launch.py.
      use_fullscreen_button: false
